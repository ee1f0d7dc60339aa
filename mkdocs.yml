# The manual's site. `zensical serve` shows it, and `zensical build` writes it.
site_name: Coin Rush
site_description: A 3D coin-sorting puzzle for notebooks, and a lab for learning game design
site_dir: dist/docs
strict: true
# So that the built pages also open as files.
use_directory_urls: false
theme:
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            filters: ["!^_", "^__call__$"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
            docstring_section_style: list
            docstring_options: { ignore_init_summary: true }
nav:
  - index.md
  - Guides: [guides/play.md, guides/teach.md, guides/research.md, glossary.md]
  - Games: [playing.md, puzzles.md, challenges.md, review.md, city-tour.md, lens-hunt.md]
  - Design and research: [designing.md, lab.md, tuning.md, master.md, gymnasium.md, teaching.md]
  - Reference:
      - api.md
      - api/engine.md
      - api/widgets.md
      - api/lab.md
      - api/lens.md
      - api/tour.md
      - rules.md
      - formats.md
      - hosts.md
      - performance.md
  - Development: [architecture.md, new-game.md, contributing.md]
