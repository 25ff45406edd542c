from vsvm_gui.cli import main

raise SystemExit(main())
