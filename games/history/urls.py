from django.urls import include, path

from games.history.api import downloads
from games.history.api import results as result_api
from games.history.api.merging import MergeView
from games.history.views import imports, merging, results

_api = [
    path("matches/<slug:id>/result/", result_api.ResultView.as_view()),
    path("clubs/<slug:slug>/results/", result_api.ResultsView.as_view()),
    path("clubs/<slug:slug>/results.csv", downloads.ResultsCSVView.as_view(), name="results-csv"),
    path(
        "clubs/<slug:slug>/results.xlsx", downloads.ResultsXlsxView.as_view(), name="results-xlsx"
    ),
    path("clubs/<slug:slug>/archive/", downloads.ArchiveView.as_view(), name="archive"),
    path("clubs/<slug:slug>/guests/<str:player>/merge/", MergeView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:id>/correct/", results.correct_result, name="correct-result"),
    path("clubs/<slug:slug>/results/", results.enter_result, name="enter-result"),
    path("clubs/<slug:slug>/imports/", imports.imports_page, name="imports"),
    path("clubs/<slug:slug>/imports/<slug:id>/", imports.import_page, name="import"),
    path("clubs/<slug:slug>/imports/<slug:id>/undo/", imports.undo_import, name="undo-import"),
    path("clubs/<slug:slug>/guests/<slug:player>/merge/", merging.merge_guest, name="merge"),
]
