"""What the macOS bundle tells the system about itself, in its Info.plist."""

IDENTIFIER = "org.normviz.normviz"
_SCENE = "org.normviz.scene"
# By extension, since several of these have no type that every Mac knows.
DATA_EXTENSIONS = [
    "csv",
    "tsv",
    "txt",
    "dat",
    "data",
    "xlsx",
    "xlsm",
    "xls",
    "ods",
    "dta",
    "sav",
    "zsav",
    "parquet",
    "png",
    "jpg",
    "jpeg",
]


def info_plist(program: str) -> dict[str, object]:
    return {
        # PyInstaller would take the console program, and hide the app from the Dock for it.
        "CFBundleExecutable": program,
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "LSApplicationCategoryType": "public.app-category.education",
        "CFBundleDevelopmentRegion": "en",
        "CFBundleLocalizations": ["en", "zh-Hans"],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": _SCENE,
                "UTTypeDescription": "normviz scene",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": ["normviz"]},
            }
        ],
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "normviz scene",
                "LSItemContentTypes": [_SCENE],
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
            },
            {
                "CFBundleTypeName": "Table or picture",
                "CFBundleTypeExtensions": DATA_EXTENSIONS,
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
            },
        ],
    }
