ui_xml = configure_file(output: 'ui.gresource.xml', capture: true,
  command: ['sh', '-c', 'cd "$0" && exec "$@"', meson.current_source_dir(), list_files.full_path(), '*', resource_prefix])
ui_resources = gnome.compile_resources('ui-resources', ui_xml, c_name: 'clinic_ui')
