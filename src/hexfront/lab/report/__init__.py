"""What a simulation writes for people: one HTML page that needs no other file, and a CSV table.

`page` works out the figures, `charts` and `front_maps` the shapes, and `templates/` lays them out.
"""

from hexfront.lab.report.page import as_html

__all__ = ["as_html"]
