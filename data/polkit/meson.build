# pkexec picks an action by the helper's full path, so a moved tree gets its generic prompt.
policy_template = configure_file(
  input: app_id + '.policy.in',
  output: app_id + '.policy.in',
  configuration: {'helper': get_option('prefix') / get_option('libexecdir') / 'gpu-clinic-admin'},
)

# The rules in its/ let gettext read the policy where polkit itself is not installed.
polkit_policy = i18n.merge_file(
  input: policy_template,
  output: app_id + '.policy',
  po_dir: meson.project_source_root() / 'po',
  data_dirs: '.',
  install: true,
  install_dir: get_option('datadir') / 'polkit-1' / 'actions',
)
