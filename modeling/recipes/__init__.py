"""Recipes: TOML that says which systems to try, and under what protocol."""
