"""The findings of a study, for people and for programs."""
