"""The review page and the HTML report. Neither loads anything from the network."""
