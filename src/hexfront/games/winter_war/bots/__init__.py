"""The scripted player `basic`. It reads only the map and the charts, so it plays on any pack."""
