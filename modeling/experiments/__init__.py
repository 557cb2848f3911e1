"""The Django side of experiments. Only `job` and `sharing` import the numerical code at once."""
