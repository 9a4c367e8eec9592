# The site's settings. Every key under `smallsample` is optional.
smallsample:
  title:
    en: Small Sample
    es: Muestra Pequeña
  languages: [en, es]
  # url: https://example.org/   # without it, the address comes from the GitHub repository
  seed: 1
  # league: WNBA            # the one that `fetch` downloads, in a site with no data yet
  # gender: feminine        # of the players, for a league other than the NBA and the WNBA
  # public: true            # lets a site made from your own tables be indexed and shared
  # short-names: true       # "Ana N.", in addresses and downloads too
  # hide: [Ana Núñez]       # players to leave out, by name or id
  # leave-out: [backtest]   # bundled posts to go without
  # packages: [bambi]       # what your own studies need
  theme:
    mode: auto # auto, light or dark
    accent: "#0b63b6"
    contrast: "#b8480b"
    dark-accent: "#6db3f7"
    dark-contrast: "#f7a160"

# Quarto's options for the posts and the frame.
format:
  html:
    toc: true
    toc-depth: 2

# With these, `quarto render` in this folder builds the site and renders nothing else.
project:
  type: default
  render: ["!**/*"]
  pre-render: make
