from .widget import Page as Page
