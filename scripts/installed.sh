# shellcheck shell=sh
# What the checks of the packages ask of an installed Seamfield. It follows common.sh.

photo=${top:?}/tests/data/rocket.jpg
model=${SEAMFIELD_MODEL_DIR-}

step() {
  echo "== $*"
}

# Usage: quietly COMMAND...   Shows the end of its output only if it fails.
quietly() {
  "$@" >/tmp/step.log 2>&1 || { tail -n 40 /tmp/step.log; exit 1; }
}

# Usage: become_user HOME   A new user, who speaks German. It needs the package "locales".
become_user() {
  mkdir -p "$1"
  cd "$1" || exit
  export HOME="$1" PATH="$1/.local/bin:$PATH" LOCPATH=/tmp/locales LANG=de_DE.UTF-8
  unset SEAMFIELD_MODEL_DIR XDG_CONFIG_HOME XDG_DATA_HOME
  [ -d $LOCPATH ] || { mkdir $LOCPATH && localedef -i de_DE -f UTF-8 "$LOCPATH/$LANG"; }
}

# Installs what scripts/make-archive has made, and sets $folder to the plug-in's folder.
install_archive() {
  folder=$HOME/.config/GIMP/$(gimp-console --version | grep -o '3\.[0-9]*' | head -n 1)/plug-ins/seamfield
  mkdir -p "$folder"
  tar -xf "$top"/build/packages/seamfield-*-linux-"$(uname -m)".tar.gz -C "$folder/.."
  "$folder/install"
}

# The plug-in, the command and the live filter work, and speak German.
try_filters() {
  seamfield resize --quiet --width 50% --output-dir out "$photo"
  seamfield atlas --quiet --overwrite --chars AV --output out/font "$(fc-match --format '%{file}' sans)"
  grep -q '^kerning first=65 second=86' out/font.fnt
  seamfield distance --help | grep -q ^Aufruf
  quietly gimp-console -n -i -d -f --batch-interpreter plug-in-script-fu-eval --quit -b '
    (script-fu-use-v3)
    (define image (gimp-file-load RUN-NONINTERACTIVE "out/rocket.jpg"))
    (define layer (vector-ref (gimp-image-get-layers image) 0))
    (gimp-drawable-merge-new-filter layer "seamfield:distance-field" "" LAYER-MODE-REPLACE 1.0
                                    #:padding 5)
    (unless (= (gimp-drawable-get-width layer) (+ 320 10)) (error "wrong width"))'
  grep -q '"_Distanzfeld' .config/GIMP/3.*/pluginrc
}

# The model is installed first, unless the package has brought it.
try_model() {
  seamfield model status >/dev/null 2>&1 || seamfield model install --from "$model" >/dev/null
  seamfield reframe --quiet --detector model --aspect 1:1 --output-dir square "$photo"
}

# Usage: nothing_left FOLDER...
nothing_left() {
  if find "$@" -iname '*seamfield*' | grep .; then exit 1; fi
}
