"""Recording a scenario test by playing it."""
