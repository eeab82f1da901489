"""From a file as people save it to a Table. Only this package uses pandas.

`files` opens the bytes. `delimited` and `workbook` each turn them into a `grid.Grid` of cells. `header`
and `footer` find where the table starts and ends, `inference` gives each column's type, and `assemble`
runs those steps in turn. `spellings` knows what a single cell can mean. `frame` reads a DataFrame, and
`typed_files` has libraries make one of a Stata, SPSS or Parquet file.
"""
