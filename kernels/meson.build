kernel_xml = configure_file(output: 'kernel.gresource.xml', capture: true,
  command: ['sh', '-c', 'cd "$0" && exec "$@"', meson.current_source_dir(), list_files.full_path(), '*', resource_prefix / 'kernels'])
kernel_resources = gnome.compile_resources('kernel-resources', kernel_xml, c_name: 'clinic_kernel')
