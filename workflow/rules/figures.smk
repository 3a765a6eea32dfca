# For all the rules above: the style of their figures, and a target for each figure and table.

from undersampled.pipeline.jobs import target_name

for own in own_rules():
    if any(file.endswith(".png") for file in own.output):
        own.set_params(style=SETTINGS.figures.style_settings)

NAMED_FILES = {}
for item in SHOWN:
    files = NAMED_FILES.setdefault(target_name(item["stem"]), [])
    files += [f"{RESULTS}/{item['stem']}.{suffix}" for suffix in item["suffixes"]]

for name, files in NAMED_FILES.items():

    rule:
        name:
            name
        input:
            files,
