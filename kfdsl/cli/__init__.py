"""The kfdsl command."""
