format: 1
extends: ../pottery.kfpack
