machines = find_program('run')
test(
  'machines',
  machines,
  args: ['--build', meson.project_build_root()],
  depends: test_depends,
  protocol: 'tap',
  priority: 10,
  timeout: 1200,
)
