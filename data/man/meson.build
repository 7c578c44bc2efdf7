install_man('gpu-clinic.1')
if get_option('gui')
  install_man('gpu-clinic-gui.1')
endif
