"""From a recipe and some voices to results, with no Django. See docs/experiments.md."""
