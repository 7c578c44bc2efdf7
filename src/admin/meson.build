admin_sources = files(
  'changes.c',
  'group.c',
  'icd.c',
  'library.c',
  'main.c',
  'scan.c',
  'system.c',
  'uvm.c',
)
