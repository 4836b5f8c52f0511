from supportdesk.cli import main

main(prog_name="supportdesk")
