"""Commands and terminal output. Calls only the API."""
