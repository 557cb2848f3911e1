"""Saved models: refitting a system, its folder, and its answers. No Django. See docs/models.md."""
