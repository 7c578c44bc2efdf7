knowledge_resources = gnome.compile_resources(
  'knowledge-resources',
  'knowledge.gresource.xml',
  c_name: 'clinic_knowledge',
)
