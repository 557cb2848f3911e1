"""From frames of features to one vector an utterance. docs/systems.md has the equations."""
