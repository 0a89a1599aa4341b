"""Keeping the keys that are pressed in a form away from JupyterLab's cell commands."""


def form_style(css: str, form_class: str) -> str:
    """A style sheet that also makes the form around it keep its plain keys.

    JupyterLab takes them as commands even on a radio button or in a menu: ↓ leaves the cell,
    and X cuts it.
    """
    # Shift+Enter still runs the cell, except from a field that holds what someone has typed.
    runs = "key.shiftKey && key.key == 'Enter' && key.target.tagName != 'INPUT'"
    keep = (
        f"if (!(key.ctrlKey || key.metaKey || key.key == 'Escape' || {runs})) key.stopPropagation()"
    )
    on_load = f"this.closest('.{form_class}').onkeydown = key => {{ {keep} }}"
    return f'<style onload="{on_load}">{css}</style>'
