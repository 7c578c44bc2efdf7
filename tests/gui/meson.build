if get_option('gui')
  test(
    'window',
    find_program('run'),
    env: {'CLINIC_BUILD': meson.project_build_root()},
    depends: test_depends,
    suite: 'gui',
    priority: 10,
    timeout: 1800,
  )
endif
