"""The program as a whole: its help, its demo and its package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import typer

from ppi.cli.app import app
from scripts import methods_page

ROOT = Path(__file__).parent.parent


def commands(group):
    for command in group.commands.values():
        yield from commands(command) if hasattr(command, "commands") else [command]


def test_every_command_shows_an_example():
    for command in commands(typer.main.get_command(app)):
        assert "Example" in command.help and f" {command.name}" in command.help, command.name


def test_the_help_imports_nothing_heavy():
    code = "import sys, ppi.cli.app; print(*{'numpy', 'pandas', 'neo4j', 'numba', 'jgo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "\n"


def test_the_methods_page_follows_the_declarations():
    assert methods_page.table() in methods_page.PAGE.read_text("utf-8"), "Run `make docs`."


def test_the_wheel_runs_the_demo_from_another_folder(server, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "*.egg-info"))
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", installed, *tmp_path.glob("*.whl")], check=True)

    def run(*args):
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}}
        return subprocess.run([sys.executable, *args], capture_output=True, text=True, check=True, **options)

    assert run("-c", "import ppi.cli; print(ppi.cli.__file__)").stdout.startswith(str(installed))
    assert run(installed / "bin" / "ppi", "--version").stdout.startswith("ppi 0.")
    demo = run(installed / "bin" / "ppi", "demo", "--format", "json")
    assert "simulated" in demo.stderr
    assert [row["rank"] for row in json.loads(demo.stdout)] == list(range(1, 11))
    assert "ppi-demo" in (tmp_path / "ppi-demo-report.html").read_text("utf-8")
