"""What the workflow computes, draws and judges: a folder for each part of the results."""
