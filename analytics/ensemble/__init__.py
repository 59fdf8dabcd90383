"""The default model. ``model.predict`` is the way in, and docs/model.md describes the whole."""
