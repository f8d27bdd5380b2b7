"""kfdsl export csv"""

from kfdsl.cli.commands.export_spreadsheet import spreadsheet_command

command = spreadsheet_command("csv", "A CSV file with a row for each tile.")
