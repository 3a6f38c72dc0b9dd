site_name: Shoal
site_dir: build/site
strict: true
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false
nav:
  - index.md
  - building.md
  - Reference:
      - routines.md
      - products.md
      - inverses.md
      - orthogonal.md
      - banded.md
      - blocks.md
      - sparse.md
  - Operands:
      - mixed.md
      - packed.md
      - types.md
  - Guides:
      - contracts.md
      - performance.md
      - migration.md
      - architecture.md
