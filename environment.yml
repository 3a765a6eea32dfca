# conda env create -f environment.yml && conda activate undersampled && snakemake
name: undersampled
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  # Snakemake is not on conda-forge, so pip installs it with the rest, in the pinned versions.
  - pip:
      - -c constraints.txt
      - -e .
