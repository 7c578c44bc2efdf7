knowledge_xml = configure_file(output: 'knowledge.gresource.xml', capture: true,
  command: ['sh', '-c', 'cd "$0" && exec "$@"', meson.current_source_dir(), list_files.full_path(), '*', resource_prefix / 'knowledge'])
knowledge_resources = gnome.compile_resources('knowledge-resources', knowledge_xml, c_name: 'clinic_knowledge')
