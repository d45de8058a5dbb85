"""The nine myths' art: jointed models of shaded solids, drawn into sprites at build time."""
