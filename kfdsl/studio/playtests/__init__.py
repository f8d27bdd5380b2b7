"""The routes for playtests: their report, and the moment of each remark."""
