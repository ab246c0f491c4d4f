from django.urls import include, path

from games.history.api import changes, downloads
from games.history.api import flags as flag_api
from games.history.api import imports as import_api
from games.history.api import merging as merge_api
from games.history.api import results as result_api
from games.history.views import flags, imports, merging, results

_api = [
    path("matches/<slug:id>/result/", result_api.ResultView.as_view()),
    path("matches/<slug:id>/flag/", flag_api.FlagView.as_view()),
    path("clubs/<slug:slug>/flags/", flag_api.FlagsView.as_view()),
    path("clubs/<slug:slug>/imports/", import_api.ImportsView.as_view()),
    path("clubs/<slug:slug>/imports/<slug:id>/", import_api.ImportView.as_view()),
    path("clubs/<slug:slug>/imports/<slug:id>/store/", import_api.StoreView.as_view()),
    path("clubs/<slug:slug>/imports/<slug:id>/undo/", import_api.UndoView.as_view()),
    path("clubs/<slug:slug>/results/", result_api.ResultsView.as_view()),
    path("clubs/<slug:slug>/results.csv", downloads.ResultsCSVView.as_view(), name="results-csv"),
    path(
        "clubs/<slug:slug>/results.xlsx", downloads.ResultsXlsxView.as_view(), name="results-xlsx"
    ),
    path("clubs/<slug:slug>/archive/", downloads.ArchiveView.as_view(), name="archive"),
    path("clubs/<slug:slug>/changes/", changes.ChangesView.as_view()),
    path("clubs/<slug:slug>/guests/<path:player>/merge/", merge_api.MergeView.as_view()),
    path("clubs/<slug:slug>/aliases/", merge_api.AliasesView.as_view()),
    path("clubs/<slug:slug>/aliases/<path:alias>/", merge_api.AliasView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:id>/correct/", results.correct_result, name="correct-result"),
    path("matches/<slug:id>/flag/", flags.flag_result, name="flag-result"),
    path("matches/<slug:id>/unflag/", flags.remove_flags, name="remove-flags"),
    path("clubs/<slug:slug>/results/", results.enter_result, name="enter-result"),
    path("clubs/<slug:slug>/imports/", imports.imports_page, name="imports"),
    path("clubs/<slug:slug>/imports/<slug:id>/", imports.import_page, name="import"),
    path("clubs/<slug:slug>/imports/<slug:id>/undo/", imports.undo_import, name="undo-import"),
    path("clubs/<slug:slug>/guests/<slug:player>/merge/", merging.merge_guest, name="merge"),
    path("clubs/<slug:slug>/aliases/", merging.aliases_page, name="aliases"),
]
