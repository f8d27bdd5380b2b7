"""kfdsl export xlsx"""

from kfdsl.cli.commands.export_spreadsheet import spreadsheet_command

command = spreadsheet_command("xlsx", "An Excel workbook with a row for each tile.")
