"""What views are built from: the theme, figures, plots, marks, labels, handles and controls."""
