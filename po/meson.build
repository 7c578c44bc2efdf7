# After changing a string: meson compile -C _build gpu-clinic-update-po
i18n.gettext(
  meson.project_name(),
  preset: 'glib',
  args: ['--add-comments=Translators', '--add-location=file'],
  data_dirs: '../data/polkit',
)
