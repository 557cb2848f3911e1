"""What is done to a workspace, a module for each group of features."""
