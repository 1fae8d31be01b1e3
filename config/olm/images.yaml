# Tells kustomize where a CatalogSource has its image.
images:
- {kind: CatalogSource, path: spec/image}
