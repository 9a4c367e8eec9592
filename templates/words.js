window.smallsample = {{ {"words": words, "interval": interval} | tojson }};
