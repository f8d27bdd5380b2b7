# Mistakes that show only when a village is scored.
too-hard-to-score:
  summary: the best way to score a village could not be proved in time
  why: >
    Scores are exact or not given at all. The search has a fixed limit on its work, which only many "per" lines
    that compete for the same pieces can reach.
  command: none
  wrong: A village has dozens of tiles that each score another mix of the same resources.
  right: Give some of those lines an "at most", or let them score different pieces.
