"""From one vector an utterance to an age or a gender. `table` lists the predictors by name."""
