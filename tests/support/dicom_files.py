"""Writes DICOM files with pydicom."""

from pydicom import uid
from pydicom.dataset import Dataset, FileMetaDataset

PATIENT = "Mustermann^Erika"


def item(**elements):
    dataset = Dataset()
    for keyword, value in elements.items():
        setattr(dataset, keyword, value)
    return dataset


def write_dicom(file, frames, syntax=uid.ExplicitVRLittleEndian, **elements):
    is_colour, bits = frames.ndim == 4, 8 * frames.itemsize
    usual = {
        "SOPClassUID": uid.UltrasoundMultiFrameImageStorage,
        "SOPInstanceUID": "1.2.3",
        "PatientName": PATIENT,
        "NumberOfFrames": len(frames),
        "Rows": frames.shape[1],
        "Columns": frames.shape[2],
        "SamplesPerPixel": 3 if is_colour else 1,
        "PhotometricInterpretation": "RGB" if is_colour else "MONOCHROME2",
        "PlanarConfiguration": 0,
        "BitsAllocated": bits,
        "BitsStored": bits,
        "HighBit": bits - 1,
        "PixelRepresentation": int(frames.dtype.kind == "i"),
        "PixelData": (frames.byteswap() if syntax == uid.ExplicitVRBigEndian else frames).tobytes(),
    }
    dataset = item(**usual | elements)
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = syntax
    dataset.is_little_endian, dataset.is_implicit_VR = syntax.is_little_endian, syntax.is_implicit_VR
    if syntax == uid.RLELossless:
        dataset.compress(syntax, frames, encoding_plugin="pydicom")
    dataset.save_as(file, write_like_original=False)
    return file
