install_data(
  'gpu-clinic.bash',
  rename: 'gpu-clinic',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
install_data(
  'gpu-clinic.zsh',
  rename: '_gpu-clinic',
  install_dir: get_option('datadir') / 'zsh/site-functions',
)
install_data('gpu-clinic.fish', install_dir: get_option('datadir') / 'fish/vendor_completions.d')
