from curation.api.pages import Pages as Pages
