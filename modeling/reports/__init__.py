"""What an experiment found, for pages, files and the command. No numerical code."""
