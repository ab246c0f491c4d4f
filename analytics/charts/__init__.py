"""Plotly figures. Colours that depend on light or dark are added in the browser, by charts.js."""
