"""A simulation as one self-contained HTML page."""

from hexfront.lab.report.page import as_html

__all__ = ["as_html"]
