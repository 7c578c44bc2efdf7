includes = include_directories('.', '..')

layers = ['model', 'collect', 'diagnose', 'report', 'engine', 'worker', 'admin', 'cli', 'gui']
sources = {}
foreach layer : layers
  list = []
  foreach f : run_command('sh', '-c', 'cd "$0" && "$1" "*.c"', meson.current_source_dir() / layer, list_files.full_path(), check: false).stdout().split()
    list += files(layer / f)
  endforeach
  sources += {layer: list}
endforeach

base_deps = [gio_dep, json_dep, math_dep]
model_lib = static_library('model', sources['model'], knowledge_resources, include_directories: includes, dependencies: base_deps)
model_dep = declare_dependency(link_with: model_lib, include_directories: includes, dependencies: base_deps)
collect_lib = static_library('collect', sources['collect'], dependencies: [model_dep, pci_dep])
collect_dep = declare_dependency(link_with: collect_lib, dependencies: model_dep)
diagnose_lib = static_library('diagnose', sources['diagnose'], dependencies: model_dep)
diagnose_dep = declare_dependency(link_with: diagnose_lib, dependencies: model_dep)
report_lib = static_library('report', sources['report'], dependencies: diagnose_dep)
report_dep = declare_dependency(link_with: report_lib, dependencies: diagnose_dep)
png_dep = dependency('libpng')
engine_lib = static_library('engine', sources['engine'], dependencies: [collect_dep, report_dep, png_dep])
engine_dep = declare_dependency(link_with: engine_lib, dependencies: [collect_dep, report_dep])

worker_sources = []
foreach f : sources['worker']
  if f != files('worker/main.c')[0]
    worker_sources += f
  endif
endforeach
kernels_lib = static_library('kernels', kernel_resources, dependencies: gio_dep)
worker_lib = static_library('worker', worker_sources, dependencies: [model_dep, drm_dep], c_args: '-ffp-contract=off')
worker_dep = declare_dependency(link_whole: [worker_lib, kernels_lib], dependencies: [model_dep, drm_dep])

programs = [executable('gpu-clinic-worker', 'worker/main.c', dependencies: worker_dep, install: true, install_dir: get_option('libexecdir'))]
if sources['admin'].length() > 0
  programs += executable('gpu-clinic-admin', sources['admin'], dependencies: model_dep, install: true, install_dir: get_option('libexecdir'))
endif
if sources['cli'].length() > 0
  programs += executable('gpu-clinic', sources['cli'], dependencies: engine_dep, install: true)
endif
if get_option('gui') and sources['gui'].length() > 0
  gui_deps = [dependency('gtk4', version: '>= 4.8'), dependency('libadwaita-1', version: '>= 1.2'), dependency('gtksourceview-5')]
  programs += executable('gpu-clinic-gui', sources['gui'], ui_resources, link_whole: kernels_lib, dependencies: [engine_dep, gui_deps], export_dynamic: true, install: true)
endif
