"""Carries out effects, and evaluates expressions."""
