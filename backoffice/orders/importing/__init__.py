"""From a spreadsheet to orders: table, layout, cells, reading."""
