test_env = environment({'G_TEST_SRCDIR': meson.current_source_dir(), 'G_TEST_BUILDDIR': meson.current_build_dir(), 'LC_ALL': 'C.UTF-8'})
support_sources = []
foreach f : run_command('sh', '-c', 'cd "$0" && ls support/*.c', meson.current_source_dir(), check: false).stdout().split()
  support_sources += f
endforeach
support_dep = engine_dep
if support_sources.length() > 0
  support_dep = declare_dependency(link_with: static_library('support', support_sources, dependencies: engine_dep), dependencies: engine_dep)
endif
test_depends = programs
foreach folder : run_command('sh', '-c', 'cd "$0" && for f in */meson.build; do [ -e $f ] && dirname $f; done', meson.current_source_dir(), check: false).stdout().split()
  subdir(folder)
endforeach
foreach f : run_command('sh', '-c', 'cd "$0" && ls test-*.c', meson.current_source_dir(), check: false).stdout().split()
  name = f.substring(5, -2)
  test(name, executable('test-' + name, f, dependencies: name.startswith('worker-') ? [support_dep, worker_dep] : support_dep), env: test_env, depends: test_depends, protocol: 'tap', timeout: 600)
endforeach
