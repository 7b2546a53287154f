"""Playing many games at once: in processes on this computer, or on a Dask cluster."""
